"""Makes the files in `campaigns/map/regions` from us-atlas 3 and the plans in `geography`."""
