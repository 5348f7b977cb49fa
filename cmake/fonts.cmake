# The window's fonts. The build folder gets them where an installation has them, so that one rule finds them in both.
find_path(FONT_DIRECTORY Inter-Regular.ttf PATH_SUFFIXES ../fonts fonts REQUIRED)
cmake_path(NORMAL_PATH FONT_DIRECTORY)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/regionlab/fonts)
foreach(name Inter-Regular Inter-SemiBold NotoSansCJKsc-VF SourceCodePro-Medium)
  list(APPEND FONTS ${FONT_DIRECTORY}/${name}.ttf)
  file(CREATE_LINK ${FONT_DIRECTORY}/${name}.ttf ${PROJECT_BINARY_DIR}/share/regionlab/fonts/${name}.ttf COPY_ON_ERROR)
endforeach()
