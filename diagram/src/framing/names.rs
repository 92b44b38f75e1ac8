//! Shortens names so that they still differ from each other.

use crate::text::{columns, printable, shortened};

/// A longer word is cut into pieces, so that the piece that differs can be kept.
const LONGEST_WORD: usize = 12;
const PIECE: usize = 4;

/// Each of `names` within `limit` columns. A long one keeps the words in which it parts from the others.
pub fn told_apart(names: &[&str], limit: usize) -> Vec<String> {
    let names: Vec<String> = names.iter().map(|name| printable(name)).collect();
    if names.iter().all(|name| columns(name) <= limit) {
        return names;
    }
    let all: Vec<Vec<&str>> = names.iter().map(|name| words(name)).collect();
    let short = |(name, words): (&String, &Vec<&str>)| {
        if columns(name) <= limit { name.clone() } else { abridged(words, &all, limit) }
    };
    names.iter().zip(&all).map(short).collect()
}

fn abridged(words: &[&str], all: &[Vec<&str>], limit: usize) -> String {
    let mut is_telling = vec![false; words.len()];
    for other in all {
        let shared = words.iter().zip(other).take_while(|(one, other)| one == other).count();
        is_telling.get_mut(shared).into_iter().for_each(|is_telling| *is_telling = true);
    }
    let own_part = own_part_of(words);
    let mut wanted: Vec<usize> = (0..words.len()).rev().collect();
    wanted.sort_by_key(|&word| (!is_telling[word], word < own_part, word != own_part));

    let mut is_kept = vec![false; words.len()];
    for &word in &wanted {
        is_kept[word] = true;
        if columns(&joined(words, &is_kept)) > limit {
            is_kept[word] = false;
            // Stray short words from further on would only confuse.
            if !is_telling[word] {
                break;
            }
        }
    }
    // A namespace alone says less than the type's own name, if nothing else has that.
    let own = &words[own_part..];
    let is_unique = || all.iter().filter(|other| other[own_part_of(other)..] == *own).count() == 1;
    if !is_kept[own_part..].contains(&true) && columns(&own.concat()) < limit && is_unique() {
        return format!("…{}", own.concat());
    }
    if is_kept.contains(&true) { joined(words, &is_kept) } else { shortened(words[wanted[0]], limit) }
}

/// The first word after the last `::`.
fn own_part_of(words: &[&str]) -> usize {
    words.iter().rposition(|word| word.ends_with("::")).map_or(0, |last| last + 1)
}

fn joined(words: &[&str], is_kept: &[bool]) -> String {
    let mut text = String::new();
    for (word, &is_kept) in words.iter().zip(is_kept) {
        if is_kept {
            text += word;
        } else if !text.ends_with('…') {
            text.push('…');
        }
    }
    text
}

/// Splits before a capital or a number, and after punctuation.
fn words(name: &str) -> Vec<&str> {
    let pairs = name.chars().zip(name.char_indices().skip(1));
    let starts = pairs.filter(|&(before, (_, next))| {
        next.is_alphanumeric()
            && (!before.is_alphanumeric()
                || before.is_numeric() != next.is_numeric()
                || (next.is_uppercase() && !before.is_uppercase()))
    });
    let (mut words, mut start) = (Vec::new(), 0);
    for end in starts.map(|(_, (at, _))| at).chain([name.len()]) {
        let mut word = &name[start..end];
        let is_long = word.trim_end_matches(':').chars().count() > LONGEST_WORD;
        while let Some((cut, _)) = word.char_indices().nth(PIECE).filter(|&(_, next)| is_long && next != ':')
        {
            words.push(&word[..cut]);
            word = &word[cut..];
        }
        words.push(word);
        start = end;
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_word_that_differs() {
        let names = [
            "Acme::Billing::MonthlyInvoiceLineRepository",
            "Acme::Billing::MonthlyReceiptLineRepository",
            "Short",
        ];
        assert_eq!(told_apart(&names, 24), ["Acme::…MonthlyInvoice…", "Acme::…MonthlyReceipt…", "Short"]);
    }

    #[test]
    fn prefers_a_name_to_its_namespace_unless_another_has_it() {
        assert_eq!(told_apart(&["Driver::SQLite::Connection", "Pool"], 18), ["…Connection", "Pool"]);
        assert_eq!(
            told_apart(&["Driver::SQLite::Connection", "Connection"], 18),
            ["Driver::…", "Connection"]
        );
    }

    #[test]
    fn tells_generated_names_apart() {
        let parts = [
            "Customer",
            "Order",
            "Invoice",
            "Shipping",
            "Manager",
            "V2",
            "::",
            "ünïcodé",
            "aaaaaaaaaaaaaaab",
        ];
        let mut random = fastrand::Rng::with_seed(11);
        for _ in 0..300 {
            let mut word = || parts[random.usize(..parts.len())];
            let (start, end) = ([word(), word(), word()].concat(), [word(), word()].concat());
            let names: Vec<String> =
                ["Red", "Green", "Blue7", "Blue8"].map(|it| format!("{start}{it}{end}")).into();
            let short = told_apart(&names.iter().map(String::as_str).collect::<Vec<_>>(), 16);
            assert!(short.iter().all(|name| columns(name) <= 16), "{short:?}");
            assert_eq!(
                short.iter().collect::<std::collections::BTreeSet<_>>().len(),
                4,
                "{names:?}: {short:?}"
            );
        }
    }
}
