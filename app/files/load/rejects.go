package load

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"strconv"

	"namesake/app/files/export"
	"namesake/store"
)

// rejects lists refused rows, each as it was written, in a file that only its owner can read.
type rejects struct {
	file *os.File
	rows *csv.Writer
}

func createRejects(path string, inputs []string) (*rejects, error) {
	if target, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(target, info) {
				return nil, fmt.Errorf("--rejects would overwrite %s, which is being loaded", input)
			}
		}
	}
	if err := store.SpareSecret(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, fmt.Errorf("--rejects: %w", err)
	}
	r := &rejects{file, csv.NewWriter(file)}
	return r, r.rows.Write([]string{"file", "line", "cause", "row"})
}

func (r *rejects) add(notice Notice) error {
	row := []string{export.AsText(notice.File), strconv.Itoa(notice.Line), notice.Cause, export.AsText(notice.Text)}
	return r.rows.Write(row)
}

func (r *rejects) close() error {
	r.rows.Flush()
	return errors.Join(r.rows.Error(), r.file.Close())
}
