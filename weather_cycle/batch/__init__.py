"""The command line: options, scene loading, the render loop and the video."""
