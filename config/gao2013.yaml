# The settings published by Gao, Xing, Hu and Maybank (ICCV 2013), for ssi_tdt and its ablations.
# They are for comparison with the paper: the defaults are faster and far more accurate.
# docs/ssi-tdt.md gives the reasons for the values that the paper leaves open.
/**:
  ros__parameters:
    tracker: ssi_tdt
    long_term: false
    tensor:
      # Given in the paper.
      features: grey
      tensor_size: 32
      rank: 2
      alternations: 3
      warm_start: false
      refit_period: 1
      first_positives: 10  # With recent_positives, the paper's 50.
      recent_positives: 40
      positive_period: 1
      negatives: 100
      particles: 600
      boosting_rounds: 2
      pseudo_share: 0.1

      # Left open by the paper.
      ridge: 0.2
      neighbours: 7
      ranking_negatives: 7
      motion: 0.25
      scale_noise: 0.01
      descriptor_blocks: 4

      # Our additions, switched off.
      anchor: 0.0
      averaged_positives: 0
      hard_negatives: 0
      resized_negatives: false
      refining_particles: 0
      inertia: 0.0
      motion_penalty: 0.0
      temperature: 0.0
      resize_gain: 0.0
