package intake

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"namesake/matching/record"
)

// applications gathers the rows that share an application ID, wherever they are in a file.
type applications struct {
	// left counts the rows of each ID that have not been read yet, and waiting holds those that have.
	left    map[string]int
	waiting map[string][]Row
	// sizes counts each application's rows. Two banks may use one ID.
	sizes map[bankAndID]int
	// mended gives the ID of each row, by its number, that is too damaged for its columns to be told apart.
	mended map[int]string
}

type bankAndID struct{ bank, id string }

func (a *application) key() bankAndID { return bankAndID{strings.ToLower(a.bank), a.id} }

// NextParties returns the next row of a file of applicants, with all others that have its application ID. They come
// once the last of them is read, and must be checked in one request. It returns io.EOF after the last.
func (r *Reader) NextParties(ctx context.Context) ([]Row, error) {
	for {
		rows := make([]Row, 1)
		err := r.Next(ctx, &rows[0])
		if errors.Is(err, io.EOF) && r.applications != nil && len(r.applications.waiting) > 0 {
			return nil, r.named(errors.New("the file changed while it was being read"))
		}
		if err != nil {
			return nil, err
		}
		row := &rows[0]
		mayHaveID := row.application.id != "" || row.Refusal != "" && hasField(r.Columns(), applicationID)
		if r.applications == nil && mayHaveID {
			if err := r.countParties(ctx, row.Number-1); err != nil {
				return nil, err
			}
			continue
		}
		if r.applications != nil {
			rows = r.applications.add(row)
		}
		if rows != nil {
			return rows, nil
		}
	}
}

// countParties reads the whole file to count each application's rows, and then goes back to just after so many rows.
func (r *Reader) countParties(ctx context.Context, done int) error {
	all := &applications{
		left: map[string]int{}, waiting: map[string][]Row{}, sizes: map[bankAndID]int{}, mended: map[int]string{},
	}
	damaged := map[int]string{}
	var row Row
	for r.Rewind(); ; {
		err := r.Next(ctx, &row)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if row.application.id != "" {
			row.application.id = strings.Clone(row.application.id) // or it would keep the row's text
			all.sizes[row.application.key()]++
			all.left[row.application.id]++
		} else if row.Refusal != "" && row.Number > done {
			damaged[row.Number] = row.Text
		}
	}
	all.mend(damaged)
	maps.DeleteFunc(all.left, func(_ string, rows int) bool { return rows == 1 })
	maps.DeleteFunc(all.sizes, func(_ bankAndID, rows int) bool { return rows <= record.MostParties })
	r.Rewind()
	for range done {
		if err := r.Next(ctx, &row); err != nil {
			return err
		}
	}
	r.applications = all
	return nil
}

// mend gives each of some rows, by its number and text, the first application ID that is among its cells.
func (a *applications) mend(damaged map[int]string) {
	isBetweenCells := func(r rune) bool { return strings.ContainsRune(",;|\t\"{}:\r\n", r) }
	isID := func(cell string) bool { return a.left[strings.TrimSpace(cell)] > 0 }
	for number, text := range damaged {
		cells := strings.FieldsFunc(text, isBetweenCells)
		if place := slices.IndexFunc(cells, isID); place >= 0 {
			a.mended[number] = strings.TrimSpace(cells[place])
			a.left[a.mended[number]]++
		}
	}
}

// add returns the rows that are ready to be checked once another has been read, if any are.
func (a *applications) add(row *Row) (ready []Row) {
	if id, found := a.mended[row.Number]; found {
		row.application.id = id
	}
	id := row.application.id
	if a.left[id] == 0 {
		return []Row{*row}
	}
	if size := a.sizes[row.application.key()]; size > 0 {
		// So many rows are not kept waiting. Each is refused by itself.
		row.Refusal = fmt.Sprintf("an application may have at most %d parties, and %d rows have this application_id",
			record.MostParties, size)
		row.application.applicantID, row.application.id = row.Applicant().ID, ""
		ready = []Row{*row}
	} else {
		a.waiting[id] = append(a.waiting[id], *row)
	}
	a.left[id]--
	if a.left[id] == 0 {
		ready = append(ready, a.waiting[id]...)
		delete(a.waiting, id)
		delete(a.left, id)
	}
	return ready
}
