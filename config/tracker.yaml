# Every parameter at its default. Copy this file and keep the lines that you change.
# scripts/write-parameters writes it from the typed configs.
/**:
  ros__parameters:

    # ---- Targets ----
    # The method that follows each new target. (tensor_dcf, ssi_tdt, tdt, mi_tdt, ssi_vdt,
    # wmil_fct, fct, ct, wmil, nanotrack, csrt, kcf, mil)
    tracker: "tensor_dcf"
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

    # ---- Options of tensor_dcf ----
    correlation:
      # Step towards each new frame. Raising it follows change sooner, and drifts. (0 to 2)
      learning_rate: 0.7
      # Step towards a remembered frame. Raising it resists drift, and change. (0 to 2)
      replay: 0.8
      # Share of the colour histogram in the response; the filter has the rest. (0 to 1)
      colour_weight: 0.3
      # Let width and height change apart from each other.
      aspect: true
      # Follow rotation in the image plane.
      rotation: true

    # ---- Options of ssi_tdt, tdt, mi_tdt, ssi_vdt ----
    tensor:
      # What a sample is: a third-order tensor of gradient and colour channels, or a grey patch.
      # (channels, grey)
      features: "channels"
      # Cells, or grey pixels, along a side of a sample. More see finer detail, slowly. (4 to 32)
      tensor_size: 8
      # Columns of U and of V. More keep more of a sample's layout. (1 to 32)
      rank: 5
      # Mixtures of the 16 channels that the embedding keeps. (1 to 16)
      channel_rank: 10
      # Added to the intrinsic scatter, over its mean eigenvalue. More whitens less. (0.001 to 1000)
      ridge: 0.2
      # Passes over the modes in Algorithm 1: the paper's T. (1 to 10)
      alternations: 1
      # Begin Algorithm 1 at the last embedding, not the identity.
      warm_start: true
      # Frames between fits of the first embedding. Its samples change every frame. (1 to 100)
      refit_period: 4
      # The classifier's k. Fewer neighbours adapt sooner, and drift. (1 to 1000)
      neighbours: 6
      # Nearest negatives by which particles are ranked, or all there are. (1 to 1000)
      ranking_negatives: 1000
      # Share of the first frame in a particle's distance from the positives. (0 to 1)
      anchor: 0.15
      # Positives that hold the first frame for good. (1 to 100)
      first_positives: 2
      # Positives that are running means, over 200, 100, 50... frames. (0 to 8)
      averaged_positives: 4
      # Positives that hold the latest results. (1 to 200)
      recent_positives: 18
      # Frames averaged into each recent positive. More lengthen the memory. (1 to 100)
      positive_period: 10
      # Negatives spread evenly round the target. (8 to 400)
      negatives: 32
      # Negatives from the best particles off the target. (0 to 100)
      hard_negatives: 8
      # Add eight negatives of the wrong size or shape.
      resized_negatives: true
      # Particles drawn round the expected position. (10 to 2000)
      particles: 200
      # Particles of a second round, near the best of the first. 0 for one round. (0 to 2000)
      refining_particles: 40
      # Spread of the particles over the target's size. More follows faster. (0.01 to 1)
      motion: 0.4
      # Spread of the logarithm of the particles' size. (0 to 0.2)
      scale_noise: 0.0
      # Share of the target's recent velocity that is expected. (0 to 1)
      inertia: 0.5
      # Margin that a particle loses for lying one target size from the expected. (0 to 1)
      motion_penalty: 0.08
      # 0 takes the best particle. More averages more of its neighbours. (0 to 1)
      temperature: 0.02
      # Share of the measured size error corrected each frame. 0 measures none. (0 to 1)
      resize_gain: 0.4
      # The most classifiers that Algorithm 2 adds. (1 to 10)
      boosting_rounds: 2
      # Share of the particles labelled in each round. (0.01 to 0.5)
      pseudo_share: 0.1
      # Covariance blocks along a side of a sample. (1 to 6)
      descriptor_blocks: 2

    # ---- Options of wmil_fct, fct, ct, wmil ----
    compressive:
      # The target is resampled to the area of a square of this side, so radii follow its size. More
      # sees finer detail and searches less far. 0 keeps the image's own pixels. (0 to 256)
      template_size: 20
      # What rectangles sum: grey levels, or those with colour and six edge orientations. (grey,
      # gradient_colour)
      channels: "gradient_colour"
      # Rectangles may reach this share of the target's size beyond its box. (0 to 1)
      context: 0.12
      # n, the number of features. More is steadier and slower. (1 to 2000)
      features: 260
      # How many features wmil_fct keeps, ranked by the bag gradient (all, if fewer). (1 to 5000)
      selected: 100
      # The pool of features that wmil draws on. (1 to 2000)
      wmil_features: 260
      # How many features wmil boosts (all, if fewer). (1 to 2000)
      wmil_selected: 60
      # The fewest rectangles in a feature. (1 to 16)
      fewest_rectangles: 1
      # The most rectangles in a feature. (1 to 16)
      most_rectangles: 2
      # The longest side of a rectangle, as a share of the template's. (0.01 to 1)
      largest_rectangle: 0.32
      # Alpha: positives lie closer to the target than this, in template pixels. (0.5 to 20)
      positive_radius: 2.0
      # Zeta: negatives lie farther from the target than this, in template pixels. (1 to 100)
      negative_inner_radius: 3.0
      # Beta: negatives lie closer to the target than this, in template pixels. (2 to 200)
      negative_outer_radius: 16.0
      # Negatives drawn from each frame. (2 to 2000)
      negatives: 39
      # Gamma c: the reach of the coarse search, or of ct's and wmil's dense one, in template
      # pixels. More follows faster targets and takes longer. (2 to 100)
      coarse_radius: 20.0
      # Delta c: the step of the coarse search, in template pixels. (1 to 32)
      coarse_step: 3
      # Gamma f: the reach of the fine search, in template pixels. (1.5 to 50)
      fine_radius: 3.0
      # Delta f: the step of the fine search, in template pixels. (1 to 8)
      fine_step: 1
      # Taken off the mean vote at the rim of the search, and less nearer its centre. More resists
      # jumping to a look-alike. (0 to 100)
      motion_penalty: 0.3
      # Lambda: the share of the model kept at each update. More adapts slower. (0 to 1)
      retention: 0.99
      # A young model is the plain average of its frames, with the first counted this many times,
      # until that would keep more than `retention`. (1 to 10000)
      first_frame_weight: 2
      # Grey levels of spread added to each Gaussian, so none is too sure. (0.001 to 255)
      noise: 4.0
      # The largest log ratio that one feature can cast. Less tolerates occlusion. (0.1 to 1e+12)
      vote_limit: 3.0
      # After the search, fit the size and the position between pixels.
      align: true
      # The share of the fitted change of size that is applied. 0 fixes the size. (0 to 1)
      scale_gain: 0.2

    # ---- Options of nanotrack ----
    nanotrack:
      # Folder with NanoTrack v2's nanotrack_backbone_sim.onnx and nanotrack_head_sim.onnx.
      weights: ""
