"""What whoever runs the service sees and does: bulletins, invitations, pulses and figures."""
