cmake_minimum_required(VERSION 3.22)
project(navcircle VERSION 0.1.0 LANGUAGES C CXX)
include(GNUInstallDirs)

set(NAVCIRCLE_PROFILE release CACHE STRING "Cargo's profile: release, or dev to build sooner")
option(NAVCIRCLE_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
find_program(NAVCIRCLE_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)

set(target_dir "${PROJECT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
  file(TO_CMAKE_PATH "$ENV{CARGO_TARGET_DIR}" target_dir)
endif()
string(REGEX REPLACE "^dev$" debug profile_dir ${NAVCIRCLE_PROFILE})

# The imported targets are the same here as after find_package.
set(navcircle_include "${PROJECT_SOURCE_DIR}/include")
set(navcircle_lib "${target_dir}/${profile_dir}")
set(navcircle_bin "${navcircle_lib}")
include(cmake/targets.cmake)

add_custom_target(navcircle_cargo ALL
  COMMAND "${NAVCIRCLE_CARGO}" build --locked --package navcircle-c
          --profile ${NAVCIRCLE_PROFILE} --target-dir "${target_dir}"
  BYPRODUCTS ${navcircle_archives} "${navcircle_shared}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
add_dependencies(navcircle::navcircle navcircle_cargo)
add_dependencies(navcircle::static navcircle_cargo)

include(CMakePackageConfigHelpers)
set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/navcircle")
configure_package_config_file(cmake/navcircleConfig.cmake.in navcircleConfig.cmake
  INSTALL_DESTINATION "${config_dir}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(navcircleConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

# Relative, so that an installation can be moved.
file(RELATIVE_PATH pc_include "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN navcircle_system " -l" pc_system)
configure_file(cmake/navcircle.pc.in navcircle.pc @ONLY)

install(FILES include/navcircle.h TYPE INCLUDE)
install(FILES ${navcircle_archives} TYPE LIB)
install(PROGRAMS "${navcircle_shared}" TYPE ${navcircle_shared_type})
install(FILES README.md ../../LICENSE-MIT ../../LICENSE-APACHE TYPE DOC)
install(FILES cmake/targets.cmake "${PROJECT_BINARY_DIR}/navcircleConfig.cmake"
  "${PROJECT_BINARY_DIR}/navcircleConfigVersion.cmake" DESTINATION "${config_dir}")
install(FILES "${PROJECT_BINARY_DIR}/navcircle.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(NAVCIRCLE_TESTS)
  include(CTest)
  add_subdirectory(tests)
endif()
