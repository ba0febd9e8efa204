"""tensorflow-estimator, loaded on any release and amended to 1.13.1's behaviour."""
