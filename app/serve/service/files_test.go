package service

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
)

// readable returns all the text of a reply, which may be a workbook, a Parquet file or an archive of files.
func readable(t *testing.T, file []byte) string {
	const tarMagicAt = 257
	switch {
	case bytes.HasPrefix(file, []byte("PK")):
		return workbookText(t, file)
	case bytes.HasPrefix(file, []byte("PAR1")):
		return parquetText(t, file)
	case bytes.HasPrefix(file[min(tarMagicAt, len(file)):], []byte("ustar")):
		return archiveText(t, file)
	}
	return string(file)
}

// workbookText reads the parts that hold cells. The others are styles, whose numbers could spell anything.
func workbookText(t *testing.T, file []byte) (text string) {
	parts, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	ok(t, err)
	for _, part := range parts.File {
		if strings.Contains(part.Name, "theme") || strings.Contains(part.Name, "styles") {
			continue
		}
		in, err := part.Open()
		ok(t, err)
		body, err := io.ReadAll(in)
		ok(t, errors.Join(err, in.Close()))
		text += string(body)
	}
	return text
}

func parquetText(t *testing.T, file []byte) (text string) {
	reader := parquet.NewReader(bytes.NewReader(file))
	rows := make([]parquet.Row, reader.NumRows())
	if count, err := reader.ReadRows(rows); count < len(rows) {
		t.Fatalf("read %d of %d rows: %v", count, len(rows), err)
	}
	for _, row := range rows {
		for _, value := range row {
			text += fmt.Sprintln(value.String())
		}
	}
	return text
}

func archiveText(t *testing.T, file []byte) (text string) {
	for parts := tar.NewReader(bytes.NewReader(file)); ; {
		header, err := parts.Next()
		if errors.Is(err, io.EOF) {
			return text
		}
		ok(t, err)
		body, err := io.ReadAll(parts)
		ok(t, err)
		text += header.Name + "\n" + readable(t, body)
	}
}
