# The published settings of Wang, Wu and Gao (2016), section 4.1, with all of our additions off.
# Set `tracker` to fct, ct or wmil for the paper's baselines. See docs/wmil-fct.md.
/**:
  ros__parameters:
    tracker: wmil_fct
    long_term: false  # Confidence is then an uncalibrated score, and no pose is published.
    compressive:
      # Stated in the paper.
      features: 100
      positive_radius: 4.0
      negative_inner_radius: 8.0
      negative_outer_radius: 30.0
      negatives: 50
      coarse_radius: 25.0
      coarse_step: 4
      fine_radius: 10.0
      fine_step: 1
      retention: 0.85

      # Left by the paper to the trackers that it builds on.
      selected: 100
      fewest_rectangles: 2
      most_rectangles: 4
      wmil_features: 150
      wmil_selected: 15

      # Our additions, off.
      template_size: 0
      channels: grey
      context: 0.0
      largest_rectangle: 1.0
      motion_penalty: 0.0
      first_frame_weight: 10000
      noise: 0.001
      vote_limit: 1.0e+12
      align: false
      scale_gain: 0.0
