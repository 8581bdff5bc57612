# Nav2's side of following a target. Fit the frames, the scan topic and the stop zone to your robot.
/**/following_server:
  ros__parameters:
    base_frame: base_link
    fixed_frame: odom
    controller_frequency: 50.0

    # The server drives at the last pose until it is this old, and then for one more cycle for each
    # retry. It then stops and aborts the goal.
    detection_timeout: 0.4
    max_retries: 1
    search_by_rotating: false

    # The server cannot reverse: it drives forwards even to reach a point behind it. These wide
    # tolerances make it stand still whenever a target in view is from 0.1 to 1.5 m away.
    desired_distance: 0.8
    linear_tolerance: 0.7
    angular_tolerance: 0.8
    skip_orientation: true
    # Smoothing would make a person who walks up seem farther away than they are.
    filter_coef: 0.0

    controller:
      v_linear_max: 0.5
      v_angular_max: 0.75
      # The server refuses to start with this on.
      use_collision_detection: false

/**/collision_monitor:
  ros__parameters:
    base_frame_id: base_link
    odom_frame_id: odom
    cmd_vel_in_topic: cmd_vel_follow
    cmd_vel_out_topic: cmd_vel
    source_timeout: 0.5
    polygons: [stop_zone]
    stop_zone:
      type: circle
      radius: 0.6
      action_type: stop
      min_points: 3
    observation_sources: [scan]
    scan:
      type: scan
      topic: scan
