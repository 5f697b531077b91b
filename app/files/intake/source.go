package intake

import (
	"compress/gzip"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
)

// StandardInput is the path that stands for standard input.
const StandardInput = "-"

// source is a file's bytes, which can be read more than once: proving the order of dates takes a pass of its own.
type source struct {
	file *os.File
	size int64
	// extension is the last one that isn't .gz, in lower case.
	extension string
	gzipped   bool
	// spoolKey seals the temporary copy of a pipe, and is never stored.
	spoolKey cipher.Block
}

// CanBeReadTwice reports whether a path is a file's, and not a pipe's.
func CanBeReadTwice(path string) bool {
	info, err := os.Stat(path)
	return path != StandardInput && err == nil && info.Mode().IsRegular()
}

func openSource(ctx context.Context, path string, stdin io.Reader) (*source, error) {
	if path == StandardInput {
		if stdin == nil {
			return nil, errors.New("there is no standard input here")
		}
		s := &source{}
		return s, s.spool(ctx, stdin)
	}
	name, gzipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	s := &source{extension: filepath.Ext(name), gzipped: gzipped}
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = errors.New("this is a folder, not a file")
	case info.Mode().IsRegular():
		s.file, s.size = file, info.Size()
		return s, nil
	default:
		err = s.spool(ctx, file)
	}
	return s, errors.Join(err, file.Close())
}

func (s *source) spool(ctx context.Context, pipe io.Reader) (err error) {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // It is documented never to fail.
	s.spoolKey, err = aes.NewCipher(key)
	if err != nil {
		return err
	}
	s.file, err = os.CreateTemp("", "namesake-input-")
	if err != nil {
		return err
	}
	// Where an open file can be removed, not even a crash leaves it behind. Elsewhere close removes it.
	_ = os.Remove(s.file.Name())
	copied := make(chan error, 1)
	go func() {
		var err error
		s.size, err = io.Copy(cipher.StreamWriter{S: s.keystream(), W: s.file}, pipe)
		copied <- err
	}()
	select {
	case err = <-copied:
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		return errors.Join(err, s.close())
	}
	return nil
}

func (s *source) keystream() cipher.Stream {
	return cipher.NewCTR(s.spoolKey, make([]byte, aes.BlockSize))
}

func (s *source) close() error {
	err := s.file.Close()
	if s.spoolKey != nil {
		_ = os.Remove(s.file.Name())
	}
	return err
}

// pass is one reading of a source, from its start.
type pass struct {
	io.Reader
	section *io.SectionReader
}

// offset says how many of the source's bytes have been read.
func (p pass) offset() int64 {
	offset, _ := p.section.Seek(0, io.SeekCurrent)
	return offset
}

func (s *source) bytes() (pass, error) {
	p := pass{section: io.NewSectionReader(s.file, 0, s.size)}
	p.Reader = p.section
	if s.spoolKey != nil {
		p.Reader = cipher.StreamReader{S: s.keystream(), R: p.Reader}
	}
	if s.gzipped {
		unzipped, err := gzip.NewReader(p.Reader)
		if err != nil {
			return p, fmt.Errorf("this is not a whole gzip file: %w", err)
		}
		p.Reader = &unpacking{pass: pass{unzipped, p.section}}
	}
	return p, nil
}

var errOverpacked = fmt.Errorf("the gzip file unpacks to more than the limit of %d times its size; "+
	"if it is meant to, unpack it first", maxGzipRatio)

// unpacking stops a small gzip file from filling a disk.
type unpacking struct {
	pass
	unpacked int64
}

func (u *unpacking) Read(p []byte) (int, error) {
	const alwaysAllowed = 8 << 20
	if u.unpacked > alwaysAllowed+maxGzipRatio*u.offset() {
		return 0, errOverpacked
	}
	n, err := u.pass.Read(p)
	u.unpacked += int64(n)
	return n, err
}

func (s *source) text(written encoding.Encoding) (pass, error) {
	p, err := s.bytes()
	p.Reader = toUTF8(p.Reader, written)
	return p, err
}
