"""A browser without JavaScript: it reads a page's text, and sends its forms as they are shown."""

from html.parser import HTMLParser
from urllib.parse import urldefrag

from django.test import Client
from django.urls import reverse

VOID = {"input", "meta", "link", "img", "br", "hr"}


class Node:
    def __init__(self, tag, attrs=(), parent=None):
        self.tag, self.attrs, self.parent, self.children = tag, dict(attrs), parent, []

    def all(self, tag=None, cls=None):
        found = []
        for child in self.children:
            if isinstance(child, Node):
                classes = (child.attrs.get("class") or "").split()
                if tag in (None, child.tag) and (cls is None or cls in classes):
                    found.append(child)
                found += child.all(tag, cls)
        return found

    @property
    def text(self):
        words = (each if isinstance(each, str) else each.text for each in self.children)
        return " ".join(" ".join(words).split())

    @property
    def form(self):
        return self if self.tag == "form" else self.parent.form


class _Tree(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.at = Node("document")

    def handle_starttag(self, tag, attrs):
        node = Node(tag, attrs, self.at)
        self.at.children.append(node)
        if tag not in VOID and self.at.tag != "datalist":  # whose options have no end tag
            self.at = node

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert tag == self.at.tag, f"</{tag}> closes <{self.at.tag}>"
            self.at = self.at.parent

    def handle_data(self, data):
        self.at.children.append(data)


class Page:
    def __init__(self, client, response):
        self.client, self.status = client, response.status_code
        self.url = response.wsgi_request.get_full_path()
        tree = _Tree()
        tree.feed(response.content.decode())
        (self.main,) = tree.root.all("main") or [tree.root]
        self.text = self.main.text

    def texts(self, tag=None, cls=None):
        return [node.text for node in self.main.all(tag, cls)]

    def rows(self):
        bodies = self.main.all("tbody")
        return [row.text for body in bodies for row in body.all("tr")]

    def follow(self, words):
        link = next(each for each in self.main.all("a") if each.text == words)
        href = link.attrs["href"]
        url = self.url.partition("?")[0] + href if href.startswith("?") else href
        return Page(self.client, self.client.get(url, follow=True))

    def press(self, words, typed=(), *, tick=()):
        """`typed` is by field name, and `tick` by label."""
        button = next(each for each in self.main.all("button") if each.text == words)
        return Page(self.client, self.send(button, typed, tick=tick, follow=True))

    def send(self, button, typed=(), *, tick=(), follow=False):
        form = button.form
        data = values_in(form)
        for name, value in dict(typed).items():
            assert any(each.attrs.get("name") == name for each in form.all()), name
            data[name] = [value] if value is not None else []
        for label in tick:
            (box,) = next(e for e in form.all("label") if e.text == label).all("input")
            data.setdefault(box.attrs["name"], []).append(box.attrs.get("value", "on"))
        if "name" in button.attrs:
            data[button.attrs["name"]] = [button.attrs.get("value", "")]
        action = urldefrag(button.attrs.get("formaction") or form.attrs.get("action", "")).url
        send = getattr(self.client, form.attrs["method"])
        return send(action or self.url, data, follow=follow)

    def value(self, name):
        return values_in(self.main).get(name)


def values_in(node):
    data = {}
    for each in node.all():
        attrs = each.attrs
        if "name" not in attrs or "disabled" in attrs or each.tag == "button":
            continue
        if each.tag == "select":
            options = each.all("option")
            value = next((o for o in options if "selected" in o.attrs), options[0]).attrs["value"]
        elif each.tag == "textarea":
            value = "".join(each.children).strip()
        elif attrs.get("type") in ("checkbox", "radio"):
            if "checked" not in attrs:
                continue
            value = attrs.get("value", "on")
        else:
            value = attrs.get("value") or ""
        data.setdefault(attrs["name"], []).append(value)
    return data


def client_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def visit(user, name, *args, **query):
    client = client_of(user)
    return Page(client, client.get(reverse(name, args=args), query))
