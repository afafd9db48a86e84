# docker build --tag farhand-environment infra/environments
# Add your projects' toolchains here. farhand itself is installed from the server at start, so the versions match.
FROM node:24-bookworm
RUN apt-get update && apt-get install --yes --no-install-recommends bubblewrap git-lfs && rm -rf /var/lib/apt/lists/*
COPY enter.sh /usr/local/bin/
USER node
ENV NPM_CONFIG_PREFIX=/home/node/.local PATH=/home/node/.local/bin:$PATH
CMD ["enter.sh"]
