//! Leaves whole-line comments and indentation out of the page's files, which are written for
//! people but sent to phones. Line ends stay, since JavaScript gives them a meaning.

/// `name` says which language the text is in.
pub fn shrink(name: &str, text: &str) -> String {
    let is_script = name.ends_with(".js");
    let has_block_comments = is_script || name.ends_with(".css");
    let mut shrunk = String::new();
    let mut is_in_comment = false;
    let mut lines = text.split_inclusive('\n');
    for line in lines.by_ref() {
        let mut code = line.trim_ascii_start();
        if is_in_comment || (has_block_comments && code.starts_with("/*")) {
            let comment = if is_in_comment { code } else { &code[2..] };
            let Some((_, rest)) = comment.split_once("*/") else {
                is_in_comment = true;
                continue;
            };
            is_in_comment = false;
            code = rest.trim_ascii_start();
        }
        if code.is_empty() || (is_script && code.starts_with("//")) {
            continue;
        }
        shrunk.push_str(code);
        if may_run_on(code) {
            break;
        }
    }
    // Only a parser could tell where a literal of several lines ends, so the rest stays as it is.
    shrunk.extend(lines);
    shrunk
}

/// Whether a template literal, a string or a comment may go on in the next line.
fn may_run_on(code: &str) -> bool {
    let count = |text: &str| code.matches(text).count();
    let backticks = count("`") - count("\\`");
    backticks % 2 == 1
        || count("${") > count("}")
        || count("/*") > count("*/")
        || code.trim_ascii_end().ends_with('\\')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_indentation_go_and_code_stays() {
        let script =
            "// A `note\n\n/**\n * @param a\n */\nf(\n  /** @type {A} */ (a), // why\n);\n";
        assert_eq!(shrink("a.js", script), "f(\n(a), // why\n);\n");
        assert_eq!(shrink("a.css", "/* Note */\n* {\n  top: 0;\n}\n"), "* {\ntop: 0;\n}\n");
        assert_eq!(shrink("a.html", "<p>\n  // text\n</p>\n"), "<p>\n// text\n</p>\n");
    }

    #[test]
    fn a_literal_of_several_lines_keeps_its_meaning() {
        for script in [
            "a = `one \n  // two\n\n  /* three */`;\n",
            "a = `one \\` \n  two`;\n",
            "a = `one ${b(`two\n  three`)}`;\n",
            "a = \"one\\\n  two\";\n",
            "a(); /* one\n// two */ b();\n",
        ] {
            assert_eq!(shrink("a.js", script), script);
        }
    }
}
