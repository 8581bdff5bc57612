# colcon does not look for packages inside a package, so the checkout names both.
build:
  base-paths: [., tensor_tracker_interfaces]
list:
  base-paths: [., tensor_tracker_interfaces]
test:
  base-paths: [., tensor_tracker_interfaces]
