"""`rig export`: recordings and other datasets as one plain LeRobot dataset to train on."""
