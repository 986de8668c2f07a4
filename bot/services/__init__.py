"""Each feature's rules, written once for Discord and the command line."""
