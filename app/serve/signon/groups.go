package signon

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/serve/access"
)

// ErrRefused says that the provider vouches for someone, but that the settings give them no one role.
// What wraps it says why, in words that are all about that person.
var ErrRefused = errors.New("your account may not use this service")

const longestName = 100

// Group is what one of the provider's groups grants.
type Group struct {
	Name string      `json:"group"`
	Role access.Role `json:"role"`
	Bank string      `json:"bank,omitempty"`
	// Consortium says that investigators or examiners are the consortium's own staff, who see every bank.
	Consortium bool `json:"consortium,omitempty"`
}

// Grants says what the group's members are: "officer at BANK03".
func (g Group) Grants() string {
	switch {
	case g.Consortium:
		return string(g.Role) + " of the consortium, across all banks"
	case g.Bank != "":
		return string(g.Role) + " at " + g.Bank
	}
	return string(g.Role)
}

func (g Group) check() error {
	hasChoice := g.Role == access.Investigator || g.Role == access.Examiner
	needsBank := g.Role == access.Officer || g.Role == access.Loader
	switch {
	case !isLine(g.Name, longestSetting):
		return fmt.Errorf("a group's name is one line of at most %d bytes, with no space around it", longestSetting)
	case !slices.Contains(access.Roles, g.Role):
		return errors.New("the roles are officer, loader, investigator, examiner, agent, operator and monitor")
	case g.Bank != "" && !isLine(g.Bank, longestName):
		return fmt.Errorf("a bank's name is one line of at most %d bytes, with no space around it", longestName)
	case hasChoice && g.Consortium == (g.Bank != ""):
		return fmt.Errorf("give the %s's bank, or else say that this is the consortium's staff, who see every bank", g.Role)
	case !hasChoice && g.Consortium:
		return errors.New("only investigators and examiners are marked as the consortium's staff")
	case needsBank && g.Bank == "":
		return fmt.Errorf("the role %s needs a bank", g.Role)
	case !hasChoice && !needsBank && g.Bank != "":
		return fmt.Errorf("the role %s serves the whole consortium, and cannot be kept to one bank", g.Role)
	}
	return nil
}

// groupOf returns the mapped group that a token's claims put its holder in. Several will do only if they agree.
func (s *Settings) groupOf(claims map[string]any) (Group, error) {
	names := groupNames(claims[s.GroupsClaim])
	var mapped []Group
	for _, group := range s.Groups {
		if slices.Contains(names, group.Name) {
			mapped = append(mapped, group)
		}
	}
	if len(mapped) == 0 {
		return Group{}, fmt.Errorf("%w: %s", ErrRefused, s.whyNoGroup(claims, names))
	}
	first := mapped[0]
	for _, other := range mapped[1:] {
		if other.Role != first.Role || other.Bank != first.Bank {
			return Group{}, fmt.Errorf("%w: the group %q makes you %s, and %q makes you %s. Ask to be taken out of one",
				ErrRefused, first.Name, first.Grants(), other.Name, other.Grants())
		}
	}
	return first, nil
}

func (s *Settings) whyNoGroup(claims map[string]any, names []string) string {
	const mostShown = 10
	elsewhere, _ := claims["_claim_names"].(map[string]any)
	switch {
	case elsewhere[s.GroupsClaim] != nil:
		return "you are in more groups than the provider puts in a token. Ask the operator to have it send only Namesake's"
	case len(names) == 0:
		return fmt.Sprintf("the provider named no groups of yours in the claim %q. Ask the operator", s.GroupsClaim)
	case len(names) > mostShown:
		names = append(names[:mostShown], fmt.Sprintf("and %d more", len(names)-mostShown))
	}
	return fmt.Sprintf("none of your groups (%s) has a role here. Ask the operator", strings.Join(names, ", "))
}

// groupNames reads a list of names, or the one name that some providers send by itself.
func groupNames(claim any) (names []string) {
	list, isList := claim.([]any)
	if !isList {
		list = []any{claim}
	}
	for _, item := range list {
		if name, isText := item.(string); isText {
			names = append(names, name)
		}
	}
	return names
}
