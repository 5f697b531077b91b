package intake

import (
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into UTF-8 as Open does, for a format that is read elsewhere.
func (o Options) Decode(file io.Reader) (io.Reader, error) {
	written, err := o.encoding()
	if err != nil {
		return nil, err
	}
	return toUTF8(file, written), nil
}

// toUTF8 lets a byte-order mark overrule the encoding.
func toUTF8(file io.Reader, written encoding.Encoding) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(written.NewDecoder()))
}
