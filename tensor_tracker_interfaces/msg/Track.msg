# One target in one frame. Act on it only while status is TRACKING.

# Values of status: not found, briefly unseen and predicted, or seen in this frame.
uint8 LOST=0
uint8 COASTING=1
uint8 TRACKING=2

# Values of range_source.
uint8 NONE=0
uint8 DEPTH=1
uint8 GROUND=2
uint8 HEIGHT=3

# The name that the target was started under.
string id
# The method that follows it, such as ssi_tdt.
string tracker
# Whether this is the target that the parameter primary_id names.
bool primary

uint8 status
# This is the last message of the track: it was stopped, failed, was unseen for lost_timeout, or
# was started by a detector on the object of an older track.
bool ended
# From 0 to 1: the estimated probability that the box overlaps the target with IoU above 0.5.
float64 confidence
# The stamp of the latest frame in which status was TRACKING.
builtin_interfaces/Time last_seen

# The best estimate of the box in pixels: top-left corner and size. It may stick out of the image.
# (0, 0) is the top-left corner of the top-left pixel.
float64 x
float64 y
float64 width
float64 height

# Whether azimuth and elevation are filled. They need CameraInfo.
bool has_bearing
# Radians from the optical axis to the centre of the box, positive to the left.
float64 azimuth
# Radians, positive upwards.
float64 elevation

# Where the range came from. With NONE, the fields below are zero and mean nothing.
uint8 range_source
# Metres, in the position_frame of the array.
geometry_msgs/Point position
# Square metres, 3x3 in row-major order.
float64[9] position_covariance
# Metres per second, relative to position_frame.
geometry_msgs/Vector3 velocity
# Square metres per square second, 3x3 in row-major order.
float64[9] velocity_covariance
