# Every parameter at its default. Copy this file and keep the lines that you change.
# scripts/write-parameters writes it from the typed configs.
/**:
  ros__parameters:

    # ---- Targets ----
    # The method that follows each new target. (ssi_tdt, tdt, mi_tdt, ssi_vdt, wmil_fct,
    # nanotrack, csrt, kcf, mil)
    tracker: "ssi_tdt"
    # The target that ~/roi, ~/confidence and ~/target_pose describe.
    primary_id: "target"
    # The most targets at once. Further starts are refused. (1 to 256)
    max_targets: 32

    # ---- Every tracker ----
    # Seed of all random choices: one seed, one result. (0 to 2147483647)
    seed: 0
    # Judge each box, coast through occlusions and search for a lost target. When off, confidence
    # is the tracker's own uncalibrated score and no pose is published.
    long_term: true
    # Seconds for which an unseen target is COASTING before it is LOST. (0 to 60)
    coast_time: 0.5
    # Seconds for which a target may be unseen before its track ends. (0.1 to 1000000)
    lost_timeout: 30.0

    # ---- Input ----
    # Read Image on `image`, or CompressedImage on `image/compressed`. (raw, compressed)
    image_transport: "raw"
    # Skip to the newest frame, for a live camera, or process every frame, for replay. (newest,
    # every)
    frame_mode: "newest"
    # Frames that may wait when frame_mode is every. Overflow is reported. (1 to 10000)
    queue_size: 100
    # Memory for past frames. More lets a stamped ROI be older. (0 to 16384)
    buffer_megabytes: 128.0
    # Seconds without a usable frame after which every target is LOST. (0.01 to 3600)
    frame_timeout: 0.5
    # Most seconds for which a frame waits for the depth image of its stamp. (0 to 1)
    depth_wait: 0.02

    # ---- Starting without the service ----
    # A box, as x,y,width,height, that starts the primary on the first frame.
    initial_roi: ""
    # Topic of Point or PointStamped clicks. Two opposite corners start the primary target.
    click_topic: ""
    # Topic of a detector's Detection2DArray. Each new detection starts a target.
    detector_topic: ""
    # The class ids that may start a target, separated by commas. Empty allows all.
    detector_classes: ""
    # The lowest score that starts a target. (0 to 1)
    detector_min_score: 0.5
    # A detection whose IoU with a tracked box is above this is skipped. (0 to 1)
    detector_overlap: 0.3

    # ---- Bearing, range and pose ----
    # Where range comes from: the aligned `depth` topic, the `ground` under the box, or the
    # target's known `height`. No other source stands in when it fails. (none, depth, ground,
    # height)
    range_source: "none"
    # The images are rectified, so CameraInfo's P applies, not its K and D.
    rectified: false
    # Height in metres of what the box covers. `height` ranging needs it. (0 to 1000)
    target_height: 0.0
    # Metres from the ground up to the camera, for `ground` ranging. With 0, the ground is z = 0
    # in `fixed_frame`. (0 to 10000)
    camera_height: 0.0
    # Radians by which the camera looks down, for `ground` and `height` ranging. With
    # `fixed_frame` set, tf2 gives the tilt instead. (-1.570796 to 1.570796)
    camera_pitch: 0.0
    # Metres beyond which a target gets no position. (0.1 to 100000)
    max_range: 50.0
    # Most seconds between the stamps of an image and the depth that ranges it. (0 to 1)
    depth_tolerance: 0.15
    # The z-up tf2 frame for positions and the pose, such as odom. Empty for the image's frame.
    fixed_frame: ""
    # Most seconds for which a frame waits for tf2 to reach its stamp. (0 to 1)
    transform_wait: 0.05

    # ---- Process ----
    # Configure and activate without a lifecycle manager.
    autostart: true
    # Threads that OpenCV and BLAS may use. (1 to 64)
    threads: 1

    # ---- Options of ssi_tdt, tdt, mi_tdt, ssi_vdt ----
    tensor:
      # Grey patches, or third-order tensors. (channels, grey)
      features: "channels"
      # Elements along a side of a tensor. (4 to 64)
      tensor_size: 10
      # A tensor's extent over the box's. (1 to 2)
      context: 1.3
      # Columns of U and V. (1 to 64)
      rank: 6
      # Channel mixtures kept. (1 to 16)
      channel_rank: 8
      # Ridge on the intrinsic scatter. (0.001 to 1000)
      ridge: 1.0
      # Passes of Algorithm 1. (1 to 10)
      alternations: 1
      # Start Algorithm 1 from the last embedding.
      warm_start: true
      # Neighbours of each side that the classifier uses. (1 to 50)
      neighbours: 3
      # Positive samples. (10 to 500)
      positives: 30
      # Negative samples. (8 to 500)
      negatives: 64
      # Curate the samples.
      curated: true
      # Particles. (10 to 4000)
      particles: 240
      # Particles of the second round. (0 to 4000)
      refining_particles: 100
      # Spread of the particles, over the target's size. (0.01 to 1)
      motion: 0.4
      # Spread of the particles' log size. (0 to 0.2)
      scale_noise: 0.025
      # Spread of the particles' log aspect. (0 to 0.2)
      aspect_noise: 0.01
      # Share of the last movement expected again. (0 to 1)
      inertia: 0.5
      # Cost of moving. (0 to 1)
      motion_penalty: 0.05
      # Softness of the estimate. (0 to 1)
      temperature: 0.02
      # Rounds of Algorithm 2. (1 to 10)
      boosting_rounds: 2
      # Share of the particles labelled in each round. (0.01 to 0.5)
      pseudo_share: 0.1
      # Pseudo-labelled samples are neighbours too.
      pseudo_neighbours: false
      # Covariance blocks along a side. (1 to 8)
      descriptor_blocks: 2

    # ---- Options of wmil_fct ----
    compressive:
      # Side of the template; 0 keeps the image's pixels. (0 to 256)
      template_size: 24
      # What is summed. (grey, gradient_colour)
      channels: "gradient_colour"
      # Margin round the box. (0 to 1)
      context: 0.1
      # Features. (1 to 5000)
      features: 300
      # Features kept. (1 to 5000)
      selected: 150
      # Fewest rectangles. (1 to 16)
      fewest_rectangles: 1
      # Most rectangles. (1 to 16)
      most_rectangles: 2
      # Largest rectangle. (0.05 to 1)
      largest_rectangle: 0.4
      # Alpha. (0.5 to 20)
      positive_radius: 2.0
      # Zeta. (1 to 100)
      negative_inner_radius: 4.0
      # Beta. (2 to 200)
      negative_outer_radius: 22.0
      # Negatives. (2 to 2000)
      negatives: 50
      # Gamma c. (2 to 200)
      coarse_radius: 22.0
      # Delta c. (1 to 32)
      coarse_step: 3
      # Gamma f. (1.5 to 50)
      fine_radius: 3.0
      # Delta f. (1 to 8)
      fine_step: 1
      # Lambda. (0 to 1)
      retention: 0.95
      # Least sigma. (0.001 to 255)
      noise: 4.0
      # Largest vote. (0.1 to 1e+09)
      vote_limit: 2.0

    # ---- Options of nanotrack ----
    nanotrack:
      # Folder with NanoTrack v2's nanotrack_backbone_sim.onnx and nanotrack_head_sim.onnx.
      weights: ""
