package lists

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"namesake/app/files/intake"
)

const (
	// headBytes is how much of a file it takes to recognize it.
	headBytes = 64 << 10
	// maxFileBytes is over twice the size of the largest list that OpenSanctions offers.
	maxFileBytes = 1 << 30
)

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", maxFileBytes>>20)

// file is a file or a pipe whose start has been looked at.
type file struct {
	path, name string
	options    intake.Options
	// regular says that the file can be opened again.
	regular bool
	// bytes gives all of the file, unzipped, and head is its start as text.
	bytes io.Reader
	head  []byte
	close func()
}

// formatReader reads a whole file of one published format.
type formatReader func(ctx context.Context, text io.Reader, b *builder) error

func open(path string, options intake.Options) (*file, error) {
	f := &file{path: path, name: "stdin", options: options, bytes: options.Stdin, close: func() {}}
	if path != intake.StandardInput {
		opened, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		info, err := opened.Stat()
		f.name = path
		f.bytes = opened
		f.regular = err == nil && info.Mode().IsRegular()
		f.close = func() { _ = opened.Close() } // It is only read.
	}
	if err := f.readHead(); err != nil {
		f.close()
		return nil, fmt.Errorf("%s: %w", f.name, err)
	}
	return f, nil
}

func (f *file) readHead() (err error) {
	if f.bytes == nil {
		return errors.New("there is no standard input here")
	}
	if strings.HasSuffix(strings.ToLower(f.path), ".gz") {
		f.bytes, err = gzip.NewReader(f.bytes)
		if err != nil {
			return fmt.Errorf("this is not a whole gzip file: %w", err)
		}
	}
	start, err := io.ReadAll(io.LimitReader(f.bytes, headBytes))
	if err != nil {
		return err
	}
	f.bytes = io.MultiReader(bytes.NewReader(start), f.bytes)
	text, err := f.options.Decode(bytes.NewReader(start))
	if err != nil {
		return err
	}
	f.head, _ = io.ReadAll(text) // The head may end within a character.
	return nil
}

// reader returns what reads the file, or nil if it is no whole published list.
func (f *file) reader() formatReader {
	if bytes.HasPrefix(bytes.TrimSpace(f.head), []byte("<")) {
		return func(ctx context.Context, text io.Reader, b *builder) error {
			return readXML(ctx, text, f.name, b)
		}
	}
	return tableReader(f.head)
}

func (f *file) read(ctx context.Context, read formatReader) (List, error) {
	limited := &io.LimitedReader{R: f.bytes, N: maxFileBytes + 1}
	text, err := f.options.Decode(limited)
	if err != nil {
		return List{}, err
	}
	b := newBuilder()
	err = read(ctx, text, b)
	if limited.N == 0 {
		err = errTooLarge
	}
	var list List
	if err == nil {
		list, err = b.finish()
	}
	if err != nil {
		return List{}, fmt.Errorf("%s: %w", f.name, err)
	}
	return list, nil
}
