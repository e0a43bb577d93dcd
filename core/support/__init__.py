"""What every layer needs: errors, progress, settings, processes and compiling."""
