import sys
import numpy
import retrodec

for number, result in enumerate(retrodec.walk(sys.argv[1])):  # a file, a folder or an archive
    print(repr(result.path), result.format, result.error or result.status)
    for sound in result.sounds:
        print(f"    {len(numpy.asarray(sound)) / sound.rate:.2f} s of sound")
    for picture in result.pictures[:1]:
        picture.to_image().save(f"preview-{number}.png")
