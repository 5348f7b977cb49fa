# Installs regionlab.desktop. A desktop's PATH often lacks the prefix, so the entry gives the program's whole path. An
# archive cannot know that path, and keeps the bare name.
file(READ ${CMAKE_CURRENT_LIST_DIR}/regionlab.desktop entry)
if(NOT CMAKE_INSTALL_PREFIX MATCHES "/_CPack_Packages/")
  file(REAL_PATH "${CMAKE_INSTALL_PREFIX}/bin/regionlab-gui" program BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  # A backslash quotes these within the argument, and is doubled because the argument is within a value.
  string(REGEX REPLACE "[\"`$]" "\\\\\\\\\\0" program "${program}")
  string(REPLACE "%" "%%" program "${program}")
  string(REPLACE "Exec=regionlab-gui" "Exec=\"${program}\"" entry "${entry}")
endif()
file(WRITE ${STAGE}/regionlab.desktop "${entry}")
file(INSTALL ${STAGE}/regionlab.desktop DESTINATION "${CMAKE_INSTALL_PREFIX}/share/applications")
