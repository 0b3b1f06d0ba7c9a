package scene

import (
	"bufio"
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"io"
)

// maxPixels bounds the memory that decoding a texture takes.
const maxPixels = 4096 * 4096

// ImageType knows an image by its first bytes, so that no other kind of file is ever copied into a download.
func ImageType(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return "image/png"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return "image/jpeg"
	case bytes.HasPrefix(data, []byte("\xabKTX 20")):
		return "image/ktx2"
	case len(data) > 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return "image/webp"
	}
	return ""
}

// Picture is a PNG or JPEG in an upload.
type Picture struct {
	upload *Upload
	name   string
	isPNG  bool
}

// Picture reports whether the named file is a PNG or a JPEG, which are all that every glTF reader takes.
func (u *Upload) Picture(name string) (Picture, bool) {
	file, err := u.Files.Open(name)
	if err != nil {
		return Picture{}, false
	}
	defer file.Close()
	start := make([]byte, 16)
	n, _ := io.ReadFull(file, start) // a shorter file is judged by what it has
	kind := ImageType(start[:n])
	return Picture{u, name, kind == "image/png"}, kind == "image/png" || kind == "image/jpeg"
}

// CanDecode reports whether the picture's header is sound, and its size within the limit of 4,096² pixels.
func (p Picture) CanDecode() bool {
	file, err := p.upload.Files.Open(p.name)
	if err != nil {
		return false
	}
	defer file.Close()
	decode := jpeg.DecodeConfig
	if p.isPNG {
		decode = png.DecodeConfig
	}
	config, err := decode(bufio.NewReader(file))
	return err == nil && int64(config.Width)*int64(config.Height) <= maxPixels
}

// Decode returns nil for a picture that is damaged or too large. Its only errors are the work's.
func (p Picture) Decode(work *Work) (image.Image, error) {
	if !p.CanDecode() {
		return nil, nil
	}
	file, err := p.upload.Files.Open(p.name)
	if err != nil {
		return nil, nil
	}
	defer file.Close()
	decode := jpeg.Decode
	if p.isPNG {
		decode = png.Decode
	}
	paced := &pacedReader{Reader: file, work: work}
	decoded, err := decode(bufio.NewReader(paced))
	if err != nil {
		return nil, paced.err
	}
	return decoded, nil
}

// pacedReader lets a decoder that knows nothing of Work yield.
type pacedReader struct {
	io.Reader
	work *Work
	err  error
}

func (r *pacedReader) Read(p []byte) (int, error) {
	if r.err = r.work.Did(len(p)); r.err != nil {
		return 0, r.err
	}
	return r.Reader.Read(p)
}
