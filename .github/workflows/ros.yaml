# Builds as docs/install.md says, then runs scripts/test, in the official image of each ROS 2.
# This workflow has not been run yet.
name: ROS 2

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.distro }}
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        distro: [humble, jazzy, kilted]
    container:
      image: ros:${{ matrix.distro }}-ros-base
      options: --shm-size=1g  # Fast DDS passes images through shared memory.
    defaults:
      run:
        shell: bash
    env:
      DEBIAN_FRONTEND: noninteractive
    steps:
      - uses: actions/checkout@v4
        with:
          path: src/tensor_tracker_ros
          persist-credentials: false

      - name: Install the dependencies
        run: |
          ln -s tensor_tracker_ros/tensor_tracker_interfaces src/
          apt-get update
          apt-get install -y python3-venv
          rosdep update --rosdistro "$ROS_DISTRO"
          rosdep install --from-paths src --ignore-src -y
          python3 -m venv --system-site-packages .venv
          source .venv/bin/activate
          pip install -r src/tensor_tracker_ros/scripts/requirements/robot.txt "numpy==$(python -c 'import numpy; print(numpy.__version__)')"

      - name: Build the workspace
        run: |
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          source .venv/bin/activate
          python -m colcon build
          source install/setup.bash
          ros2 launch tensor_tracker_ros tracker.launch.py --show-args

      - name: Lint, check types and test
        working-directory: src/tensor_tracker_ros
        run: |
          source "/opt/ros/$ROS_DISTRO/setup.bash"
          scripts/test
