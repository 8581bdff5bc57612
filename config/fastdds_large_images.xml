<?xml version="1.0" encoding="UTF-8"?>
<!--
  Fast DDS sends within one machine through a 512 kB segment of shared memory, which one 640x480
  colour frame overflows. This profile adds a 64 MB segment. Set it for the process that PUBLISHES
  the images: see docs/cameras.md.

  It defines no network transport, so that a setting that keeps ROS on localhost still holds.
-->
<dds xmlns="http://www.eprosima.com">
  <profiles>
    <transport_descriptors>
      <transport_descriptor>
        <transport_id>large_shared_memory</transport_id>
        <type>SHM</type>
        <segment_size>67108864</segment_size>
      </transport_descriptor>
    </transport_descriptors>
    <participant profile_name="large_images" is_default_profile="true">
      <rtps>
        <userTransports>
          <transport_id>large_shared_memory</transport_id>
        </userTransports>
      </rtps>
    </participant>
  </profiles>
</dds>
