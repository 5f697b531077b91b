package format1

import (
	"fmt"
	"strconv"
	"strings"

	"namesake/store/stored"
)

// Value converts a sealed value.
func Value(name string, old []byte) ([]byte, error) {
	within := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case within("case/"):
		return repack[stored.Case](old)
	case within("docket/"):
		return repack[stored.Docket](old)
	case within("token/"):
		return repack[stored.Token](old)
	case within("source/"):
		return stored.Encode(stored.Source{Name: string(old)}), nil
	case within("insights/columns/"):
		return repack[stored.ColumnBlock](old)
	case within("insights/rollup/") && strings.HasSuffix(name, "/head"):
		const cursorBytes = 24
		read := reader{rest: old}
		cursor := read.take(cursorBytes)
		return stored.Encode(stored.RollupHead{Cursor: cursor, Edition: read.rest}), read.err
	case within("insights/rollup/"):
		return repack[stored.RollupPage](old)
	case within("store/trimmed/"):
		return stored.Encode(stored.Trimmed{Through: old}), nil
	case name == "watchlist/all":
		return catalog(old)
	case name == "rules/own":
		return stored.Encode(stored.Rules{TOML: string(old)}), nil
	case name == "retention/years":
		years, err := strconv.Atoi(string(old))
		return stored.Encode(stored.RetentionPeriod{Years: years}), err
	case name == "load/lost":
		return stored.Encode(stored.Loss{Day: string(old)}), nil
	case name == "load/unfilled":
		return stored.Encode(stored.Mark{}), nil
	}
	return nil, fmt.Errorf("%w (release 0.1.0 wrote no value named %s)", stored.ErrDamaged, name)
}
