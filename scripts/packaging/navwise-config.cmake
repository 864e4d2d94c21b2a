# find_package(navwise) gives two targets:
#   navwise::navwise  the shared library, for any compiler
#   navwise::static   the static library; on Windows for MinGW only
get_filename_component(_navwise_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET navwise::navwise)
  add_library(navwise::navwise SHARED IMPORTED)
  set_target_properties(navwise::navwise PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${_navwise_root}/include")
  if(WIN32)
    set_target_properties(navwise::navwise PROPERTIES
      IMPORTED_LOCATION "${_navwise_root}/bin/navwise.dll"
      IMPORTED_IMPLIB "${_navwise_root}/lib/navwise.lib")
    set(_navwise_system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
  else()
    set_target_properties(navwise::navwise PROPERTIES
      IMPORTED_LOCATION "${_navwise_root}/lib/libnavwise.so"
      IMPORTED_SONAME libnavwise.so)
    set(_navwise_system_libraries pthread dl m rt util)
  endif()

  if(NOT MSVC)
    add_library(navwise::static STATIC IMPORTED)
    set_target_properties(navwise::static PROPERTIES
      IMPORTED_LOCATION "${_navwise_root}/lib/libnavwise.a"
      INTERFACE_INCLUDE_DIRECTORIES "${_navwise_root}/include"
      INTERFACE_LINK_LIBRARIES "${_navwise_system_libraries}")
  endif()
endif()

unset(_navwise_root)
unset(_navwise_system_libraries)
