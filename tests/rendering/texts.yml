# A statement, and the HTML that it gives. `M` stands for a formula, and `@` for the way to the items.
# The item has the fact F3 and the step 1.1. Its neighbours are in test_text.py.

# Formulas
- ['so $$x=y$$ holds', '<p>so <span class="cb-display"><span class="cb-wide">M</span></span> holds</p>']
- ['a $ x+y $ b', '<p>a M b</p>']
- ['a $x_*$ and $y_*$ b', '<p>a M and M b</p>']
- ['*a $x$ b*', '<p><em>a M b</em></p>']
- ['a $x$, b', '<p>a <cb-tie>M</cb-tie>, b</p>']
- ["- a $$x\n  - y$$ b", '<ul><li>a <span class="cb-display"><span class="cb-wide">M</span></span> b</li></ul>']
- ['> a $$x$$', '<blockquote><p>a <span class="cb-display"><span class="cb-wide">M</span></span></p></blockquote>']
- ["| a |\n|---|\n| $|x|$ |", '<div class="cb-wide"><table class="cb-table"><thead><tr><th>a</th></tr></thead><tbody><tr><td>M</td></tr></tbody></table></div>']
- ["| a |\n|---|\n| b | $x$ |", '<div class="cb-wide"><table class="cb-table"><thead><tr><th>a</th></tr></thead><tbody><tr><td>b | M</td></tr></tbody></table></div>']
- ['\begin{align*}a&=b_*\\&=c_*\end{align*}', '<p><span class="cb-display"><span class="cb-wide">M</span></span></p>']
- ["```math\na\n```", '<p><span class="cb-display"><span class="cb-wide">M</span></span></p>']
- ['\emph{a}', '<p>\emph{a}</p>']
- ['`$x$`', '<p><code>$x$</code></p>']

# Raw HTML
- ['a <b>c</b>', '<p>a &lt;b&gt;c&lt;/b&gt;</p>']
- ["<div>\n*a*\n</div>", '<p>&lt;div&gt;<em>a</em>&lt;/div&gt;</p>']
- ['<!-- a -->', '<p>&lt;!-- a --&gt;</p>']
- ['`<b>` and \<b>', '<p><code>&lt;b&gt;</code> and &lt;b&gt;</p>']
- ['<a@b onclick=c>', '<p>&lt;a@b onclick=c&gt;</p>']

# Markdown links
- ['[a](https://example.org/?b&c "d")', '<p><a href="https://example.org/?b&amp;c" title="d">a</a></p>']
- ['[a](../b/) [c](#d) [e](mailto:f@example.org)', '<p><a href="../b/">a</a> <a href="#d">c</a> <a href="mailto:f@example.org">e</a></p>']
- ['<https://example.org>', '<p><a href="https://example.org">https://example.org</a></p>']
- ['[a](<b c>)', '<p><a href="b%20c">a</a></p>']
- ['[a](javascript:b) [c](JAVASCRIPT&#58;d) [e](data:f) [g](<java&#9;script:h>)', '<p>a c e g</p>']
- ['[a [[other]] b](c)', '<p><a href="c">a The <em>other</em> one b</a></p>']
- ['[a](b "c $x$ [[other]]")', '<p><a href="b" title="c … …">a</a> M <a class="cb-ref" href="@other/">The <em>other</em> one</a></p>']

# Footnotes and alerts
- ["a[^x] b\n\n[^x]: c\n\n    d", '<p>a<sup class="cb-footnote-mark" id="it:statement:note-1:1"><a class="cb-cite" href="#it:statement:note-1" role="doc-noteref">1</a></sup> b</p><ol class="cb-footnotes"><li id="it:statement:note-1"><p>c</p><p>d</p><a class="cb-footnote-back" href="#it:statement:note-1:1" aria-label="Back to the text">↑</a></li></ol>']
- ["4[^x]\n\n[^x]: c", '<p>4<sup class="cb-footnote-mark" id="it:statement:note-1:1"><a class="cb-cite" href="#it:statement:note-1" role="doc-noteref">[1]</a></sup></p><ol class="cb-footnotes"><li id="it:statement:note-1"><p>c</p><a class="cb-footnote-back" href="#it:statement:note-1:1" aria-label="Back to the text">↑</a></li></ol>']
- ["a\n\n[^x]: spare words", '<p>a</p><p>[^x]: spare words</p>']
- ["> [!NOTE]\n> a $x$ b", '<div class="cb-alert cb-alert-note" role="note"><p>Note</p><p>a M b</p></div>']
- ["> [!OTHER]\n> a", '<blockquote><p>[!OTHER]a</p></blockquote>']

# Images
- ['![a $x$ b](c.png)', '<p>![a $x$ b](c.png)</p>']
- ['![a](https://example.org/b.png)', '<p><a href="https://example.org/b.png">a</a></p>']
- ['![](//example.org/b.png)', '<p><a href="//example.org/b.png">//example.org/b.png</a></p>']
- ['![a](data:image/png,b)', '<p>a</p>']
- ['[![a](https://example.org/b.png)](c)', '<p><a href="c">a</a></p>']

# What stands in for spans and signs is only text when it is typed.
- ["&#1; \u2E31 2*3*4 $x$ é *b*", "<p>\x01 \u2E31 2*3*4 M é <em>b</em></p>"]

# Stars
- ['2*3*4 and 2**3**4', '<p>2*3*4 and 2**3**4</p>']
- ['a*b*c, (a+b)*c*(d), 2*pi*r and x*sin(y)*z', '<p>a*b*c, (a+b)*c*(d), 2*pi*r and x*sin(y)*z</p>']
- ['a $x$*2*$y$ b', '<p>a <cb-tie>M</cb-tie>*2*M b</p>']
- ['*so 2*3 is even* and x*y is **not**', '<p><em>so 2*3 is even</em> and x*y is <strong>not</strong></p>']
- ['the *n*th, *x*s, a*periodic* and **1**(a)', '<p>the <em>n</em>th, <em>x</em>s, a<em>periodic</em> and <strong>1</strong>(a)</p>']
- ['un*believ*able 是**重点**了', '<p>un<em>believ</em>able 是<strong>重点</strong>了</p>']
- ['`2*3*4` [a](2*3*4)', '<p><code>2*3*4</code> <a href="2*3*4">a</a></p>']

# Rows with too many cells
- ["| a | b |\n|-|-|\n| P(A|B) | c |\n|d|P(A|B)|", '<div class="cb-wide"><table class="cb-table"><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>P(A|B)</td><td>c</td></tr><tr><td>d</td><td>P(A|B)</td></tr></tbody></table></div>']
- ["| a | b |\n|-|-|\n| |x| | é |\n| `c | d` | e |", '<div class="cb-wide"><table class="cb-table"><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>|x|</td><td>é</td></tr><tr><td><code>c | d</code></td><td>e</td></tr></tbody></table></div>']

# Definitions of links
- ['[Answer]: word', '<p>[Answer]: word</p>']
- ["[a] é\n\n[b]: c\n[A]: d\n[a]: e", '<p><a href="d">a</a> é</p><p>[b]: c</p><p>[a]: e</p>']
- ["- [a]: b\n- c", '<ul><li><p>[a]: b</p></li><li>c</li></ul>']

# Blocks
- ["# a\n## b", '<h3>a</h3><h4>b</h4>']
- ["```tikzcd\nA & <B>\n```", '<details class="cb-fold"><summary>Diagram, as TikZ source</summary><pre><code>A &amp; &lt;B&gt;</code></pre></details>']
- ["```lean\nby <a\n```", '<div class="cb-code highlight"><pre><code><span class="k">by</span> <span class="bp">&lt;</span><span class="n">a</span></code></pre></div>']
- ["1. a\n1. b\n7. c\n8. d", '<ol><li>a</li><li>b</li><li value="7">c</li><li>d</li></ol>']
- ["```py the sum\na\n```", '<p class="cb-quiet"><code>the sum</code></p><pre><code>a</code></pre>']
- ["```mermaid\na\n```", '<pre><code>a</code></pre>']

# Links to items
- ['[[other]]', '<p><a class="cb-ref" href="@other/">The <em>other</em> one</a></p>']
- ['[[old-name|*a*]]', '<p><a class="cb-ref" href="@other/"><em>a</em></a></p>']
- ['[[ping]]', '<p><a class="cb-ref" href="@ping/">Ping Pong Ping pong</a></p>']
- ['[[numbered]]', '<p><a class="cb-ref" href="@numbered/">1. Not a list</a></p>']
- ['[[untrue]]', '<p><a class="cb-ref cb-ref-false" href="@untrue/">Untrue</a></p>']
- ['[[draft]] and [[draft|a]]', '<p>A draft and a</p>']
- ['[[nowhere]] and [[nowhere|a]]', '<p>nowhere and a</p>']

# Links to facts and steps
- ['[F3](a)', '<p><a class="cb-cite" href="#/F3">[F3]</a>(a)</p>']
- ['[F4, F3](a)', '<p>[F4, <a class="cb-cite" href="#/F3">F3</a>](a)</p>']
- ['[F4] and step 9.9', '<p>[F4] and step 9.9</p>']
- ['by step 1.1', '<p>by step <a class="cb-cite" href="#/1.1">1.1</a></p>']
