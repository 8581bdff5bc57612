# A fixed camera on which a detector starts the targets. docs/cameras.md shows how to connect an
# RTSP stream. The detector must publish vision_msgs/Detection2DArray with the stamps of the
# images, in pixels of the image that this node reads.
/**:
  ros__parameters:
    detector_topic: detections
    # Class ids exactly as the detector writes them. Some write numbers, such as "0,2".
    detector_classes: person,car
    detector_min_score: 0.6
    max_targets: 16

    # Whoever leaves the view seldom comes back, and the detector starts those who do.
    coast_time: 1.0
    lost_timeout: 5.0

    # Network cameras deliver in bursts, and stall for a moment at a key frame.
    frame_timeout: 2.0
    # 1.3 s of 1080p colour at 30 Hz, for a detector that is that late.
    buffer_megabytes: 256.0
