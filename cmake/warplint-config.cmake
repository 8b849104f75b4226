# find_package(warplint) sets WARPLINT_EXECUTABLE, and defines
#
#     warplint_check(TARGET [ARGS OPTION...])
#
# which adds a build target and a CTest test, both named warplint-TARGET. They check TARGET's CUDA
# sources with the flags that CMake compiles them with. The build target `warplint` runs them all.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(warplint_FOUND FALSE)
  set(warplint_NOT_FOUND_MESSAGE "warplint needs CMake 3.20 or newer.")
  return()
endif()

find_program(WARPLINT_EXECUTABLE warplint HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin"
             DOC "The warplint program")
if(NOT WARPLINT_EXECUTABLE)
  set(warplint_FOUND FALSE)
  set(warplint_NOT_FOUND_MESSAGE "The warplint program was not found: set WARPLINT_EXECUTABLE.")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

function(warplint_check target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" ARGS)
  if(DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "warplint_check: options for warplint go after ARGS: "
                        "${given_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "warplint_check: there is no target named ${target}")
  endif()
  get_target_property(aliased "${target}" ALIASED_TARGET)
  if(aliased)
    set(target "${aliased}")
  endif()

  # Only the compile commands have all of the flags: inherited, per source and per configuration.
  set_property(TARGET "${target}" PROPERTY EXPORT_COMPILE_COMMANDS ON)
  set(objects "CMakeFiles/${target}.dir/")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    string(APPEND objects "$<CONFIG>/")
  endif()

  string(REPLACE ";" "$<SEMICOLON>" options "${given_ARGS}")
  set(command "${CMAKE_COMMAND}"
      "-DPROGRAM=${WARPLINT_EXECUTABLE}"
      "-DOPTIONS=${options}"
      "-DNAME=${target}"
      "-DOBJECTS=${objects}"
      "-DDATABASE=${CMAKE_BINARY_DIR}/compile_commands.json"
      "-DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/warplint-${target}.dir/$<CONFIG>"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/warplint-run.cmake")
  add_custom_target("warplint-${target}" COMMAND ${command} VERBATIM
                    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
                    COMMENT "Checking ${target} with warplint")
  add_test(NAME "warplint-${target}" COMMAND ${command}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties("warplint-${target}" PROPERTIES LABELS warplint)

  if(NOT TARGET warplint)
    add_custom_target(warplint)
  endif()
  add_dependencies(warplint "warplint-${target}")
endfunction()

cmake_policy(POP)
