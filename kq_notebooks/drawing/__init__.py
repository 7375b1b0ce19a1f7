"""What all games draw with: sketches, charts, diagrams and PDF documents."""
