# Defines navcircle::navcircle, the shared library, and navcircle::static, from the files in the
# folders navcircle_include, navcircle_lib and navcircle_bin.

add_library(navcircle::navcircle SHARED IMPORTED GLOBAL)
add_library(navcircle::static STATIC IMPORTED GLOBAL)

if(WIN32)
  set(navcircle_shared "${navcircle_bin}/navcircle_c.dll")
  set(navcircle_shared_type BIN)
  set(navcircle_static "${navcircle_lib}/navcircle_c.lib")
  set(navcircle_import "${navcircle_lib}/navcircle_c.dll.lib")
  set(navcircle_system bcrypt advapi32 ntdll userenv ws2_32 dbghelp)
else()
  set(navcircle_shared "${navcircle_lib}/libnavcircle_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
  set(navcircle_shared_type LIB)
  set(navcircle_static "${navcircle_lib}/libnavcircle_c.a")
  set(navcircle_import "")
  set(navcircle_system pthread ${CMAKE_DL_LIBS} m)
endif()
set(navcircle_archives "${navcircle_static}" ${navcircle_import})

set_target_properties(navcircle::navcircle PROPERTIES
  IMPORTED_LOCATION "${navcircle_shared}"
  IMPORTED_IMPLIB "${navcircle_import}"
  INTERFACE_INCLUDE_DIRECTORIES "${navcircle_include}")
set_target_properties(navcircle::static PROPERTIES
  IMPORTED_LOCATION "${navcircle_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${navcircle_include}"
  INTERFACE_LINK_LIBRARIES "${navcircle_system}")
