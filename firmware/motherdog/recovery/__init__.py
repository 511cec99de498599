"""What she does about faults, hangs and cells that are too weak to start on."""
