from django.dispatch import Signal

# With `guest` and `account`, inside the merge's transaction and before the guest is deleted.
guest_merging = Signal()
