package intake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding"
)

const maxSmallBytes = 64 << 20

// readSmallTable hands over each row of a delimited file that is not of records, passing over blank rows.
func readSmallTable(ctx context.Context, path string, take func(cells []string) error) error {
	text, err := readSmallText(ctx, path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	delimiter, most := ',', 0
	for _, candidate := range delimiters {
		if n := bytes.Count(text, []byte{byte(candidate.mark)}); n > most {
			delimiter, most = candidate.mark, n
		}
	}
	rows := newSplitter(bytes.NewReader(text), delimiter)
	for {
		cells, err := rows.cells()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
		case !isText(rows.row):
			err = errors.New("the text is not UTF-8; save the file as UTF-8")
		case rows.last > rows.first:
			err = errors.New("a quoted value runs over several lines")
		case !isBlank(cells):
			err = take(cells)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, rows.first, err)
		}
	}
}

func readSmallText(ctx context.Context, path string) (_ []byte, err error) {
	file, err := openSource(ctx, path, nil)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.close()) }()
	decoded, err := file.text(encoding.Nop)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(decoded, maxSmallBytes+1))
	if len(text) > maxSmallBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB", maxSmallBytes>>20)
	}
	return text, err
}
