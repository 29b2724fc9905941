# Runs in the guest at each boot.
if [ -e /var/lib/booted-before ]; then
    tests=second_boot next=poweroff
else
    tests=first_boot next=reboot
fi
touch /var/lib/booted-before
/opt/logwatch/bin/python -m pytest --noconftest -v --color=no --tb=short tests/guest/$tests.py
status=$?
[ $status = 0 ] || journalctl --boot --no-pager --identifier openclaw-logwatch
echo "$tests exited with $status"
systemctl $next
