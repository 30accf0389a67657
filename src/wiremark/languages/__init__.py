"""One folder a language: its toolchain, emitters, worker and codecs."""
