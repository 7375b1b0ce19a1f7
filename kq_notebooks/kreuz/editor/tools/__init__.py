"""The editor's tabs. Each decides what taps and drags on the map mean, and brings its own controls."""
