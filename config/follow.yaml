# The tracker's side of following a target with Nav2. See docs/nav2.md.
/**:
  ros__parameters:
    # Or `ground` with camera_height, or `height` with target_height.
    range_source: depth
    # A robot should not set off after something that it can barely range.
    max_range: 10.0
    # Nor after someone who comes back into view much later.
    lost_timeout: 10.0
