# From the repository's root: docker build -f infra/Dockerfile -t farhand .
FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm run build && sh infra/gather.sh /app

FROM node:24-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/bin/* /usr/local/bin/ && install -d -o node -g node /data
ENV NODE_ENV=production FARHAND_HOME=/data HOST=0.0.0.0 PORT=4100
# A number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4100
CMD ["farhand-server"]
