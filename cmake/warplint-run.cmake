# The command of a check that warplint_check() added, which also sets the variables used here.
# Several targets may compile one source with different flags, and warplint checks each of its
# commands. So it is given a database in which this target's sources have only this target's commands.
cmake_minimum_required(VERSION 3.20)

if(EXISTS "${DATABASE}")
  file(READ "${DATABASE}" text)
endif()
# These mean something in a CMake list, so they take their other spelling in JSON.
string(REPLACE ";" [[\u003b]] text "${text}")
string(REPLACE "[" [[\u005b]] text "${text}")
string(REPLACE "]" [[\u005d]] text "${text}")
# string(JSON) would parse the whole database again for each entry. CMake writes a key to a line.
string(REGEX MATCHALL "{\n( +\"[^\n]*\n)+}" entries "${text}")

set(own "")
set(own_files "")
set(others "")
set(sources "")
foreach(entry IN LISTS entries)
  string(FIND "${entry}" "${OBJECTS}" position)
  if(position EQUAL -1)
    list(APPEND others "${entry}")
    continue()
  endif()
  list(APPEND own "${entry}")
  string(JSON source GET "${entry}" file)
  list(APPEND own_files "${source}")
  if(entry MATCHES " -x cu(da)? ")
    list(APPEND sources "${source}")
  endif()
endforeach()
if(sources STREQUAL "")
  message(FATAL_ERROR "warplint: ${DATABASE} has no CUDA source of the target ${NAME}")
endif()

# Callers and definitions may be in the sources of other targets.
set(entries ${own})
foreach(entry IN LISTS others)
  string(JSON source GET "${entry}" file)
  if(NOT source IN_LIST own_files)
    list(APPEND entries "${entry}")
  endif()
endforeach()
list(JOIN entries ",\n" text)
file(WRITE "${FOLDER}/compile_commands.json" "[\n${text}\n]\n")
execute_process(COMMAND "${PROGRAM}" check --compile-commands "${FOLDER}" ${OPTIONS} -- ${sources}
                RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "warplint: ${NAME} did not pass (${status})")
endif()
