#!/bin/bash
# boot.sh LAYERS OPT HOST_DIR: runs as PID 1 of new namespaces, builds the host's mounts, and becomes systemd.
set -euo pipefail
base=$1 opt=$2 dir=$3
root=$dir/root
mkdir -p "$root" "$dir/work"

# ansible_mounts lists only devices whose name starts with a slash.
mount -t overlay -o "lowerdir=$base,upperdir=$dir/upper,workdir=$dir/work,volatile" /dev/lab "$root"
mkdir -p "$root/opt/lab"
mount --bind -o ro "$opt" "$root/opt/lab"
# The runtimes make overlays of their own, which cannot sit on an overlay.
for name in containerd docker; do
  mkdir -p "$dir/$name" "$root/var/lib/$name"
  mount --bind "$dir/$name" "$root/var/lib/$name"
done
mount -t tmpfs -o mode=755 tmpfs "$root/run"

# The kernel is shared. The kubelet is shown the settings it wants, so that it writes none.
mount -t proc proc "$root/proc"
mount --bind "$root/proc/sys" "$root/proc/sys"
for own in net kernel/hostname; do
  mount --bind "$root/proc/sys/$own" "$root/proc/sys/$own"
done
mkdir "$root/run/lab"
while read -r setting value; do
  echo "$value" >"$root/run/lab/${setting##*/}"
  mount --bind "$root/run/lab/${setting##*/}" "$root/proc/$setting"
done <<SETTINGS
sys/vm/overcommit_memory 1
sys/vm/panic_on_oom 0
sys/kernel/panic 10
sys/kernel/panic_on_oops 1
sys/kernel/keys/root_maxkeys 1000000
sys/kernel/keys/root_maxbytes 25000000
swaps Filename Type Size Used Priority
SETTINGS
mount -o remount,bind,ro "$root/proc/sys"

mount -t sysfs -o ro sysfs "$root/sys"
cgroups=$root/sys/fs/cgroup
if [ -e /sys/fs/cgroup/cgroup.controllers ]; then
  mount -t cgroup2 cgroup2 "$cgroups"
else
  mount -t tmpfs -o mode=755 tmpfs "$cgroups"
  while IFS=: read -r _ controllers _; do
    name=${controllers#name=}
    mkdir "$cgroups/${name:=unified}"
    case $controllers in
      "") mount -t cgroup2 cgroup2 "$cgroups/$name" ;;
      name=*) mount -t cgroup -o "none,$controllers" cgroup "$cgroups/$name" ;;
      *) mount -t cgroup -o "$controllers" cgroup "$cgroups/$name" ;;
    esac
  done </proc/self/cgroup
  mount -o remount,ro "$cgroups"
fi

mount -t tmpfs -o mode=755 tmpfs "$root/dev"
for device in null zero full random urandom tty; do
  cp -a "/dev/$device" "$root/dev/"
done
mkdir "$root/dev/pts" "$root/dev/shm"
mount -t devpts -o newinstance,ptmxmode=666,gid=5,mode=620 devpts "$root/dev/pts"
ln -s pts/ptmx "$root/dev/ptmx"
ln -s null "$root/dev/kmsg" # the kubelet's OOM watcher opens it
touch "$root/dev/console"

cd "$root"
mkdir -p .previous
pivot_root . .previous
hash -r
umount --lazy /.previous
mount --make-rshared /
cat /etc/hostname >/proc/sys/kernel/hostname
exec env -i container=lab /lib/systemd/systemd
