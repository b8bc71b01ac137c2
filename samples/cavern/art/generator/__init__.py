"""One module for each subject of the cavern's art."""
