# The ROS wheels export include folders of the machine that built them, which CMake refuses.
# Given as CMAKE_PROJECT_INCLUDE, this drops them once the project has found its packages.
function(drop_missing_wheel_includes)
  get_directory_property(targets IMPORTED_TARGETS)
  foreach(target IN LISTS targets)
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(FILTER folders EXCLUDE REGEX "^/opt/python/")
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${folders}")
  endforeach()
endfunction()

cmake_language(DEFER CALL drop_missing_wheel_includes)
