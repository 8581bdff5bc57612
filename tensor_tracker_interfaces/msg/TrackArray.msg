# Every target in one frame.

# The header of the image.
std_msgs/Header header
# The size of the image in pixels.
uint32 image_width
uint32 image_height
# The coordinate frame of each position and velocity.
string position_frame
Track[] tracks
