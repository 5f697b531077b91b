package lists

import (
	"slices"

	"namesake/app/files/intake"
)

// node is an XML element or attribute, or a CSV row or cell. It remembers whether its text was asked for.
type node struct {
	// name is as the file writes it, and key is its fold, so that "Name 6" is the same as "Name6".
	name, key string
	value     string
	children  []node
	used      bool
}

// fold is the one that a bank's own headings get, so that both kinds of file agree on a name.
func fold(name string) string { return intake.Fold(name) }

// text returns the first value under any of the keys among the node's own children.
func (n *node) text(keys ...string) (value string) {
	for _, key := range keys {
		for i := range n.children {
			if child := &n.children[i]; child.key == key {
				child.used = true
				if value == "" {
					value = child.value
				}
			}
		}
	}
	return value
}

// each returns the text of each key in turn.
func (n *node) each(keys ...string) []string {
	values := make([]string, len(keys))
	for i, key := range keys {
		values[i] = n.text(key)
	}
	return values
}

// find returns the nodes under any of the keys, at any depth.
func (n *node) find(keys ...string) (found []*node) {
	for i := range n.children {
		if child := &n.children[i]; slices.Contains(keys, child.key) {
			found = append(found, child)
		} else {
			found = append(found, child.find(keys...)...)
		}
	}
	return found
}

// texts returns every value under any of the keys, at any depth.
func (n *node) texts(keys ...string) (values []string) {
	for _, found := range n.find(keys...) {
		found.used = true
		if found.value != "" {
			values = append(values, found.value)
		}
	}
	return values
}

// findOrSelf is find for what XML has elements of its own for, and a CSV row holds among its cells.
func (n *node) findOrSelf(key string) []*node {
	if found := n.find(key); len(found) > 0 {
		return found
	}
	return []*node{n}
}

// skip marks what needs no mention, at any depth, such as a publisher's own numbering.
func (n *node) skip(keys ...string) {
	for i := range n.children {
		child := &n.children[i]
		if slices.Contains(keys, child.key) {
			child.used, child.children = true, nil
		}
		child.skip(keys...)
	}
}

// unused reports the names of the values that were not asked for.
func (n *node) unused(report func(name string)) {
	for i := range n.children {
		child := &n.children[i]
		if child.value != "" && !child.used {
			report(child.name)
		}
		child.unused(report)
	}
}
