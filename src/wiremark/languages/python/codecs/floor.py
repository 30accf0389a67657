# /// wiremark
# wire_format = "floor"
# core = true
# ///
import wiremark_floor

encode = wiremark_floor.encode
decode = wiremark_floor.decode
