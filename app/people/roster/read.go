package roster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"

	"namesake/app/files/export"
	"namesake/app/files/sheet"
	"namesake/app/people"
)

// Desk is a store, here or behind a service.
type Desk interface {
	WriteRoster(ctx context.Context, request Request, to io.Writer) (people.Listed, error)
}

// Save writes a spreadsheet in the format of a path's ending. It appears whole or not at all.
func Save(ctx context.Context, desk Desk, query people.Query, path string) (listed people.Listed, _ error) {
	format, err := sheet.FormatOf(path)
	if err != nil {
		return listed, err
	}
	err = export.SaveFile(path, func(to io.Writer) (err error) {
		listed, err = desk.WriteRoster(ctx, Request{Query: query, Format: format}, to)
		return err
	})
	return listed, err
}

// Visit hands over each person of a query as they arrive.
func Visit(ctx context.Context, desk Desk, query people.Query, visit func(*Person)) (people.Listed, error) {
	in, out := io.Pipe()
	read := make(chan error, 1)
	go func() {
		err := decodeEach(in, visit)
		in.CloseWithError(err)
		read <- err
	}()
	listed, err := desk.WriteRoster(ctx, Request{Query: query}, out)
	out.CloseWithError(err)
	return listed, cmp.Or(err, <-read)
}

func decodeEach(in io.Reader, visit func(*Person)) error {
	lines := json.NewDecoder(in)
	for {
		person := new(Person)
		if err := lines.Decode(person); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		visit(person)
	}
}
