package intake

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
)

const maxAliasBytes = 16 << 20

// ReadAliases reads a CSV file of name,alias, with or without that header. A row may give several aliases.
func ReadAliases(ctx context.Context, path string) ([][2]string, error) {
	text, err := readSmallText(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	delimiter, most := ',', 0
	for _, candidate := range delimiters {
		if n := bytes.Count(text, []byte{byte(candidate.mark)}); n > most {
			delimiter, most = candidate.mark, n
		}
	}
	var pairs [][2]string
	for rows := newSplitter(bytes.NewReader(text), delimiter); ; {
		cells, err := rows.cells()
		if errors.Is(err, io.EOF) {
			return pairs, nil
		}
		cells = slices.DeleteFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) == "" })
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s:%d: %w", path, rows.first, err)
		case !isText(rows.row):
			return nil, fmt.Errorf("%s:%d: the text is not UTF-8; save the file as UTF-8", path, rows.first)
		case len(cells) == 1 || rows.last > rows.first:
			return nil, fmt.Errorf("%s:%d: each line needs a name and its alias, as in Margaret,Peggy", path, rows.first)
		case len(cells) == 0 || fold(cells[0]) == "name":
			continue
		}
		for _, alias := range cells[1:] {
			pairs = append(pairs, [2]string{strings.TrimSpace(cells[0]), strings.TrimSpace(alias)})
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
	text, err := io.ReadAll(io.LimitReader(decoded, maxAliasBytes+1))
	if len(text) > maxAliasBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB", maxAliasBytes>>20)
	}
	return text, err
}
