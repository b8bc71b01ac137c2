tickwork_module(desktop_fonts USES text PRIVATE_USES pack)

function(_tickwork_embed_font macro file)
  find_file(${macro} ${file} PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES opentype/inter inter truetype/dejavu dejavu TTF OTF REQUIRED
            NO_CMAKE_FIND_ROOT_PATH)
  target_compile_definitions(tickwork_desktop_fonts PRIVATE ${macro}="${${macro}}")
endfunction()

_tickwork_embed_font(TICKWORK_SANS_FONT Inter-Regular.otf)
_tickwork_embed_font(TICKWORK_SANS_BOLD_FONT Inter-SemiBold.otf)
_tickwork_embed_font(TICKWORK_MONO_FONT DejaVuSansMono.ttf)

foreach(package IN ITEMS fonts-inter fonts-dejavu-core)
  install(FILES /usr/share/doc/${package}/copyright RENAME ${package}.txt
          DESTINATION share/tickwork/licenses COMPONENT tools OPTIONAL)
endforeach()
