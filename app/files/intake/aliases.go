package intake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ReadAliases reads a CSV file of name,alias, with or without that header. A row may give several aliases.
func ReadAliases(ctx context.Context, path string) (pairs [][2]string, _ error) {
	begun := false
	err := readSmallTable(ctx, path, func(cells []string) error {
		cells = slices.DeleteFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) == "" })
		if len(cells) < 2 && !begun { // a title, or Excel's sep= line
			return nil
		}
		begun = true
		if len(cells) < 2 {
			return errors.New("each line needs a name and its alias, as in Margaret,Peggy")
		}
		if Fold(cells[0]) != "name" {
			for _, alias := range cells[1:] {
				pairs = append(pairs, [2]string{strings.TrimSpace(cells[0]), strings.TrimSpace(alias)})
			}
		}
		return nil
	})
	if err == nil && len(pairs) == 0 {
		err = fmt.Errorf("%s holds no nicknames: each line needs a name and its alias, as in Margaret,Peggy", path)
	}
	return pairs, err
}
