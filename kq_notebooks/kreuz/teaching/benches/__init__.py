"""The screens of the lessons on speed, braking and traffic: each a straight strip of track."""
